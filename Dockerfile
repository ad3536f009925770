FROM python:3.11-slim

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir "/source[mysql,postgresql,redis]" \
    && useradd --create-home wuzi \
    && install -d -o wuzi -g wuzi /data /cache

USER wuzi
ENV WUZI_HOST=0.0.0.0 WUZI_DATA_DIR=/data WUZI_CACHE_DIR=/cache
# Compile the engine into the image. On a different CPU model, it is compiled again at first start.
RUN wuzi compile

VOLUME /data
EXPOSE 8555
ENTRYPOINT ["wuzi"]
CMD ["serve"]
