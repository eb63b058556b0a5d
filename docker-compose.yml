# Tableside and PostgreSQL. Settings go in a file called .env; see docs/hosting.md.
services:
  tableside:
    build: . # the image has its own health check, and does not run as root
    command: ["tableside", "serve", "--host", "0.0.0.0", "--workers", "${TABLESIDE_WORKERS:-1}"]
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports:
      - "${TABLESIDE_LISTEN:-127.0.0.1:8000}:8000"
    environment:
      TABLESIDE_DATABASE_URL: postgresql://tableside@database/tableside
      # Not in the URL, where some characters would need escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Choose a password for the database, and put it in .env}
      TABLESIDE_ORIGINALS_FOLDER: /data/originals
      TABLESIDE_PUBLIC_URL: ${TABLESIDE_PUBLIC_URL:-}
      TABLESIDE_CREATE_PASSWORD: ${TABLESIDE_CREATE_PASSWORD:-}
      TABLESIDE_CREATORS: ${TABLESIDE_CREATORS:-}
      TABLESIDE_DAILY_BACKUPS: ${TABLESIDE_DAILY_BACKUPS:-}
      TABLESIDE_HOST_PAGE: ${TABLESIDE_HOST_PAGE:-}
      TABLESIDE_RATE_LIMITS: ${TABLESIDE_RATE_LIMITS:-on}
      # A proxy on the host reaches the container from Docker's own network.
      TABLESIDE_TRUSTED_PROXIES: ${TABLESIDE_TRUSTED_PROXIES:-172.16.0.0/12}
    volumes:
      - data:/data # the host's key, and the PDFs that GMs have brought
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tableside
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the image is still setting the database up.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "tableside"]
      interval: 5s
      start_period: 60s

volumes:
  data:
  database:
