# A service:             docker build --build-arg SERVICE=provisioner .
# The demo and client:   docker build --target tools .

FROM maven:3.10-eclipse-temurin-25 AS base
WORKDIR /source

FROM base AS poms
COPY . .
RUN rm -r steward examples */src

FROM base AS build
# A build without sources downloads the libraries, into a layer that lasts until a POM changes.
COPY --from=poms /source .
RUN mvn -B -ntp package -Dmaven.test.skip -pl '!system-tests,!distribution' -Dspring-boot.repackage.skip \
    && rm -r */target
COPY . .
RUN mvn -B -ntp package -Dmaven.test.skip -pl '!system-tests,!distribution'
# All four unpack into one folder, so their images share a layer of libraries. Each jar names those that it loads.
RUN for module in *-service; do \
      java -Djarmode=tools -jar "$module/target/$module-exec.jar" extract --layers --force \
        --destination /layers --application-filename "${module%-service}.jar" || exit; \
    done

FROM eclipse-temurin:25-jre AS runtime
WORKDIR /opt/steward
USER 10001:10001
ARG VERSION=development
ARG REVISION=unknown
LABEL org.opencontainers.image.description="Juju's lifecycle workers as event-driven services" \
      org.opencontainers.image.version=$VERSION \
      org.opencontainers.image.revision=$REVISION \
      org.opencontainers.image.base.name=docker.io/library/eclipse-temurin:25-jre

FROM runtime AS tools
COPY --from=build /source/sandbox/target/lib /source/sandbox/target/sandbox.jar lib/sandbox/
COPY --from=build /source/cli/target/lib /source/cli/target/cli.jar lib/cli/
COPY --from=build /source/steward ./
COPY --from=build /source/examples examples/
LABEL org.opencontainers.image.title=steward-tools
ENTRYPOINT ["/opt/steward/steward"]

FROM runtime AS service
COPY --from=build /layers/dependencies/ ./
COPY --from=build /layers/snapshot-dependencies/ ./
COPY --from=build /layers/application/lib/ lib/
ARG SERVICE
COPY --from=build /layers/application/$SERVICE.jar service.jar
LABEL org.opencontainers.image.title=steward-$SERVICE
ENV SERVER_ADDRESS=0.0.0.0 SERVER_PORT=8080 LOGGING_STRUCTURED_FORMAT_CONSOLE=ecs \
    JAVA_TOOL_OPTIONS="-XX:MaxRAMPercentage=50 -XX:TrimNativeHeapInterval=10000"
EXPOSE 8080
# The base image has neither curl nor wget.
HEALTHCHECK --interval=3s --timeout=5s --start-period=5m --retries=10 CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/$SERVER_PORT && printf 'GET /actuator/health/readiness HTTP/1.0\\r\\n\\r\\n' >&3 && grep -a '^HTTP/1.1 200' <&3"]
ENTRYPOINT ["java", "-XX:+ExitOnOutOfMemoryError", "--enable-native-access=ALL-UNNAMED", "-jar", "service.jar"]
