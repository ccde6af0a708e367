# The self-run agent. The second document overrides the services' defaults.
spring.config.import: classpath:steward-runtime.yaml
steward.service: migration-minion
---
spring:
  application.name: agent
  autoconfigure.exclude:
    - org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration
    - dev.steward.kubernetes.KubernetesAutoConfiguration
  kafka:
    # An agent is idle nearly always, so each of its fetches may wait as long as Kafka's default allows.
    consumer.fetch-max-wait: 500ms
    producer:
      key-serializer: org.apache.kafka.common.serialization.ByteArraySerializer
      value-serializer: org.apache.kafka.common.serialization.ByteArraySerializer
management.metrics.tags.service: agent
# The port is random, because a machine may run several agents and other programs.
server.port: 0
