from golfwidget.advice.charts import footnoted  # noqa: F401  # MOVED
