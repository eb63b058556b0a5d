services:
  tableside:
    build: .
    restart: unless-stopped
    ports:
      - "8000:8000"
    environment:
      TABLESIDE_PUBLIC_URL: ${TABLESIDE_PUBLIC_URL:-}
      TABLESIDE_CREATE_PASSWORD: ${TABLESIDE_CREATE_PASSWORD:-}
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s

volumes:
  data:
