"""DataFrames in, Altair charts out, and the means to show them without the internet."""
