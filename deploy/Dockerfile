# Build from the repository's root: docker build --file deploy/Dockerfile .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/gorbclub \
    && /opt/gorbclub/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[scale]"

FROM python:3.11-slim
RUN useradd --system --uid 900 gorbclub \
    && install --directory --owner gorbclub --mode 700 /var/lib/gorbclub
COPY --from=build /opt/gorbclub /opt/gorbclub
ENV PATH=/opt/gorbclub/bin:$PATH GORB_DATA_DIR=/var/lib/gorbclub
USER gorbclub
VOLUME /var/lib/gorbclub
EXPOSE 8000
CMD ["gorbclub", "serve", "--host", "0.0.0.0"]
