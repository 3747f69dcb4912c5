# For a host that runs containers. docs/host/hosting.md has the settings.
FROM python:3.11-slim

WORKDIR /app
COPY . .
RUN pip install --no-cache-dir ".[postgresql]"

# Any user can write here, as some hosts choose their own. Mount a volume on it to keep shared tables.
RUN mkdir -m 777 /data
ENV XDG_DATA_HOME=/data STREAMLIT_SERVER_ADDRESS=0.0.0.0 PORT=8501
USER 1000
EXPOSE 8501
CMD ["sh", "-c", "exec warcouncil --no-browser --port $PORT"]
