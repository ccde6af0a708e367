<configuration>
  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>target/bench/harness.log</file>
    <append>false</append>
    <encoder><pattern>%d %level %logger %msg%n</pattern></encoder>
  </appender>
  <root level="WARN"><appender-ref ref="file"/></root>
</configuration>
