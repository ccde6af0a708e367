spring:
  datasource.hikari.maximum-pool-size: 32
  jpa.hibernate.ddl-auto: update
  task.execution.pool.core-size: 16
  kafka:
    listener.concurrency: 6
    consumer:
      group-id: peer
      auto-offset-reset: earliest
  modulith.events:
    jdbc.schema-initialization.enabled: true
    completion-mode: delete
logging.level:
  root: warn
  dev.steward: info
