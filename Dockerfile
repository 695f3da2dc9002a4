# The newest Python reads the newest syntax. Any Debian image with Python 3.11 or later will do.
ARG BASE=python:3.14-slim

FROM ${BASE} AS build
# With the `serve` extra, since the image is also the place to run that server apart from the host.
COPY requirements/ /src/requirements/
RUN python3 -m venv /opt/tools \
    && python3 -m venv --without-pip /opt/ripplenote \
    && /opt/tools/bin/pip install --no-cache-dir --require-hashes -r /src/requirements/build.txt \
    && /opt/tools/bin/pip --python /opt/ripplenote/bin/python install --no-cache-dir \
        --require-hashes --only-binary :all: -r /src/requirements/serve.txt
COPY pyproject.toml README.md LICENSE /src/
COPY bot/ /src/bot/
RUN /opt/tools/bin/pip wheel --no-cache-dir --no-deps --no-build-isolation -w /src/dist /src \
    && /opt/tools/bin/pip --python /opt/ripplenote/bin/python install --no-deps /src/dist/*.whl

FROM ${BASE}
# A mounted repository belongs to another user, which git refuses unless told.
RUN if ! command -v git >/dev/null; then \
        apt-get update \
        && apt-get install -y --no-install-recommends ca-certificates git \
        && rm -rf /var/lib/apt/lists/*; \
    fi \
    && git config --system safe.directory '*'
COPY --from=build /opt/ripplenote /opt/ripplenote

# No USER and no WORKDIR: GitHub runs a container step as root, in the workspace that it mounts.
ENTRYPOINT ["/opt/ripplenote/bin/python", "-I", "-m", "ripplenote"]
CMD ["action"]
