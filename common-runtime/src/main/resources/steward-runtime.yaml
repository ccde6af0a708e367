# These are the defaults of all four services. Each imports this file and sets steward.service and steward.database.schema.
spring:
  application.name: ${steward.service}
  main.banner-mode: "off"
  # No annotation of Resilience4j is used, and matching its aspects against every bean would slow the start.
  aop.auto: false
  autoconfigure.exclude:
    - io.github.resilience4j.springboot.micrometer.autoconfigure.TimerAutoConfiguration
    - io.github.resilience4j.springboot.timelimiter.autoconfigure.TimeLimiterAutoConfiguration
  threads.virtual.enabled: true
  lifecycle.timeout-per-shutdown-phase: 8s
  datasource:
    url: ${steward.database.url}
    driver-class-name: org.postgresql.Driver
    hikari:
      schema: ${steward.database.schema}
      connection-timeout: 5000
      validation-timeout: 2000
      initialization-fail-timeout: -1
      # The idle timeout keeps a frozen replica from holding its locks for longer than its leases.
      # Sequential scans are off because the queue and the outbox grow faster than their statistics are updated.
      # Plans are generic because planning a statement with an array parameter takes longer than running it.
      connection-init-sql: >-
        SET idle_in_transaction_session_timeout = '10s'; SET enable_seqscan = off; SET jit = off;
        SET plan_cache_mode = force_generic_plan
      data-source-properties:
        socketTimeout: 60
        reWriteBatchedInserts: true
  flyway:
    default-schema: ${steward.database.schema}
    connect-retries: 2147483647
    connect-retries-interval: 5s
    # The runtime's migrations run first, so the service's own find a schema that is not empty.
    baseline-on-migrate: true
    baseline-version: 0
    # A schema that a later release has migrated is refused.
    ignore-migration-patterns: ""
    # The idle timeout above would end the transaction that holds Flyway's lock during a long migration.
    postgresql.transactional-lock: false
  jpa:
    open-in-view: false
    properties.hibernate:
      jdbc.batch_size: 500
      order_inserts: true
      order_updates: true
  kafka:
    bootstrap-servers: ${steward.kafka.bootstrap}
    admin.properties:
      request.timeout.ms: 5000
      default.api.timeout.ms: 10000
    consumer:
      key-deserializer: org.apache.kafka.common.serialization.ByteArrayDeserializer
      value-deserializer: org.apache.kafka.common.serialization.ByteArrayDeserializer
      auto-offset-reset: earliest
      enable-auto-commit: false
      isolation-level: read_committed
      heartbeat-interval: 1s
      max-poll-records: 2000
      properties:
        # A killed replica holds up intake for this long. By default, brokers allow no shorter timeout.
        session.timeout.ms: 6000
        fetch.max.bytes: 8388608
        allow.auto.create.topics: false
    producer.properties:
      linger.ms: 5
      batch.size: 131072
      retry.backoff.ms: 20
      max.block.ms: 5000
      request.timeout.ms: 4000
      delivery.timeout.ms: 5000
      transaction.timeout.ms: 20000
      # The topic's own limit decides what is too large.
      max.request.size: 16777216

server:
  address: 127.0.0.1
  # On Kubernetes, the default would let a remote caller appear local by sending X-Forwarded-For.
  forward-headers-strategy: none

management:
  endpoints.web.exposure.include: health,metrics,prometheus,workers,loggers
  endpoint.health:
    show-details: always
    probes.enabled: true
    status.order: down,out-of-service,degraded,up
    group.readiness.include: readinessState,runtime
  health.diskspace.enabled: false
  metrics.tags.service: ${steward.service}
  # Steward starts no trace of its own. It continues those of the events, if they are sampled.
  tracing.sampling.probability: 0
  observations.enable.http: false

logging.pattern.correlation: "%replace([%X{key}] ){'^\\[\\] $',''}"

logging.level:
  com.zaxxer.hikari: warn
  org.apache: warn
  org.flywaydb: warn
  org.hibernate: warn
  org.springframework: warn
  org.springframework.boot.tomcat.TomcatWebServer: info
  # The code that catches a database error logs it, so Hibernate need not.
  org.hibernate.orm.jdbc.error: error
  # This logger warns of each attempt to reconnect, many times a second. The runtime logs when it waits for Kafka.
  org.apache.kafka.clients.NetworkClient: error
