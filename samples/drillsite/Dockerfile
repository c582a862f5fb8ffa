# Build the jar first. The server refuses to start without MCP_AUTH_TOKEN or OAuth, since it listens on every interface.
FROM eclipse-temurin:17-jre
WORKDIR /app
COPY target/drillsite.jar drillsite.jar
USER 10001:10001
ENV MCP_TRANSPORT=sse MCP_HOST=0.0.0.0 MCP_PORT=8001
EXPOSE 8001
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=75", "-jar", "drillsite.jar"]
