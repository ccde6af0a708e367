# Prometheus alert rules. Add one on `up` for your own scrape job.
groups:
  - name: steward
    rules:
      - alert: StewardWorkerFailing
        expr: steward_worker_failing{} > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.worker }} of the {{ $labels.service }} keeps failing"
          description: "/actuator/workers has its last error."
      - alert: StewardReportsDelayed
        expr: max by (service) (steward_outbox_oldest_age_seconds{}) > 60
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Reports of the {{ $labels.service }} do not reach Kafka"
          description: "Kafka is down, or a report is larger than its topic allows."
      - alert: StewardQueueBehind
        expr: max by (service) (steward_queue_oldest_age_seconds{}) > 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Work of the {{ $labels.service }} waits for a runner"
          description: "Add a replica, or raise steward.work.runners."
      - alert: StewardIntakeBehind
        expr: max by (service) (kafka_consumer_fetch_manager_records_lag_max{service=~"provisioner|undertaker|migration-minion|controller-updater"}) > 1000
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.service }} is behind with its events"
          description: "Events arrive faster than the database stores them."
      - alert: StewardKeysFailing
        expr: max by (service) (steward_queue_failing{}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.service }} keeps retrying something"
          description: "/actuator/workers lists the keys, and their reports say why."
      - alert: StewardDeadLetters
        expr: sum by (service) (increase(steward_dead_letters_total{}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.service }} has parked an event"
          description: "The letter's kafka_dlt-exception-message header names the cause."
      - alert: StewardBreakerOpen
        expr: max by (service, party) (max_over_time(steward_breakers{state="open"}[2m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The {{ $labels.service }} cannot reach a {{ $labels.party }}"
          description: "The reports name which."
