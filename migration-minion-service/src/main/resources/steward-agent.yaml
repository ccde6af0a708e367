# The self-run agent. The second document overrides the services' defaults.
spring.config.import: classpath:steward-runtime.yaml
steward.service: migration-minion
---
spring:
  application.name: agent
  autoconfigure.exclude:
    - org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration
    - dev.steward.kubernetes.KubernetesAutoConfiguration
management.metrics.tags.service: agent
# A machine may have several agents, and programs of its own.
server.port: 0
