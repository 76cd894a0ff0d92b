FROM python:3.13-slim AS build
RUN python -m venv /opt/chinchon
ENV PATH=/opt/chinchon/bin:$PATH
WORKDIR /source
COPY requirements/serve.txt requirements/
RUN pip install --no-cache-dir --require-hashes --no-deps -r requirements/serve.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home chinchon && install -d -m 700 -o chinchon /data
COPY --from=build /opt/chinchon /opt/chinchon
ENV PATH=/opt/chinchon/bin:$PATH CHINCHON_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["chinchon"]
CMD ["serve", "--host", "0.0.0.0"]
