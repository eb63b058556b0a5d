from app.play.analysis.forecast.worker import serve

serve()
