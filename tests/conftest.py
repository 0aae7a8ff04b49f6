"""Settings shared by all tests.

Property tests are seeded and quick. `pytest --hypothesis-profile=thorough` searches further, from
a new seed each time.
"""

from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=2_000
)
settings.load_profile("quick")
