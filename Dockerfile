FROM python:3.13-slim-trixie AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY rules rules
RUN python -m venv --without-pip /opt/poolaris \
    && pip --python /opt/poolaris/bin/python install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim-trixie
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data poolaris \
    && install --directory --owner poolaris --group poolaris --mode 700 /data
COPY --from=build /opt/poolaris /opt/poolaris
# VACUUM writes a temporary copy of the database, which belongs on the volume and not in memory.
ENV PATH=/opt/poolaris/bin:$PATH \
    POOLARIS_DATABASE=/data/poolaris.db \
    SQLITE_TMPDIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --timeout=20s --start-period=3m CMD ["poolaris", "health"]
ENTRYPOINT ["poolaris"]
CMD ["run"]
