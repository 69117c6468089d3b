FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
COPY db db
RUN python -m venv --without-pip /opt/cribbage \
    && python -m pip --python /opt/cribbage/bin/python install --no-cache-dir --constraint constraints.txt .

FROM python:3.12-slim
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data cribbage \
    && install --directory --owner cribbage --group cribbage --mode 0700 /data
COPY --from=build /opt/cribbage /opt/cribbage
ENV PATH=/opt/cribbage/bin:$PATH \
    CRIBBAGE_DB=/data/cribbage.db
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["cribbage-bot", "health"]
ENTRYPOINT ["cribbage-bot"]
CMD ["run"]
