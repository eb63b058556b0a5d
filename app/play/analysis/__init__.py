"""Questions that change nothing: odds, forecasts, statistics and recaps."""
