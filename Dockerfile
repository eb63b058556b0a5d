FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --system tableside \
    && install --directory --owner tableside /data

USER tableside
ENV TABLESIDE_DATABASE_URL=sqlite:////data/tableside.db
EXPOSE 8000
CMD ["tableside", "serve", "--host", "0.0.0.0"]
