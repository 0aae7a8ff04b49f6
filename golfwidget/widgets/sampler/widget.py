from golfwidget.lessons.sampler import Sampler as Sampler  # noqa: F401  # MOVED
