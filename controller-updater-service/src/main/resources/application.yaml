spring.config.import: classpath:steward-runtime.yaml
steward:
  service: controller-updater
  database.schema: controller_updater

# The rate of dials and the breakers' backoff come from steward.watch.*.
resilience4j:
  ratelimiter:
    instances.dials.timeout-duration: 10m
    configs.address-changes:
      limit-for-period: 5
      limit-refresh-period: 5s
      timeout-duration: 1m
  circuitbreaker.configs.controller:
    sliding-window-size: 3
    minimum-number-of-calls: 3
    failure-rate-threshold: 100
    permitted-number-of-calls-in-half-open-state: 1
