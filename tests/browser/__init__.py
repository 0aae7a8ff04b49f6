"""Tests that drive real notebook hosts in Chromium."""
