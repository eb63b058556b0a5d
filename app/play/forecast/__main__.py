from app.play.forecast.worker import serve

serve()
