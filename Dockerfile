FROM python:3.11-slim-bookworm

# Tesseract reads scanned applications.
RUN apt-get update \
 && apt-get install -y --no-install-recommends tesseract-ocr tesseract-ocr-nor \
 && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /src/
RUN pip install --no-cache-dir --require-hashes -r /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src \
 && useradd --uid 10001 --create-home lynus \
 && install -d -o lynus -m 700 /data /backups

USER 10001
ENV LYNUS_HOME=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["lynus"]
CMD ["serve", "--host", "0.0.0.0"]
