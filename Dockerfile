FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/flambeau \
    && /opt/flambeau/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim
# Redis is for a container that is given no FLAMBEAU_REDIS_URL, and Stockfish for reviews.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server stockfish \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home flambeau && install -d -o flambeau -m 700 /data
COPY --from=build /opt/flambeau /opt/flambeau
ENV PATH=/opt/flambeau/bin:$PATH FLAMBEAU_HOST=0.0.0.0 FLAMBEAU_PORT=8000 FLAMBEAU_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=30s \
    CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$FLAMBEAU_PORT/health')"
ENTRYPOINT ["flambeau"]
CMD ["serve"]
