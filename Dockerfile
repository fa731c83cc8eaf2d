FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/factorline && /opt/factorline/bin/pip install --no-cache-dir '.[postgres]'

FROM python:3.11-slim
COPY --from=build /opt/factorline /opt/factorline
RUN useradd --uid 10001 --create-home factorline && install -d -o factorline -m 700 /data
USER factorline
ENV PATH=/opt/factorline/bin:$PATH PYTHONUNBUFFERED=1
# The default database, factorline.db, lies in the working folder.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["factorline"]
CMD ["run"]
