# Steward on one machine. See docs/compose.md.
name: steward

x-locked-down: &locked-down
  read_only: true
  # Kafka's client loads its compression libraries from there.
  tmpfs: ["/tmp:exec,mode=1777,size=64m"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-service: &service
  <<: *locked-down
  restart: on-failure
  mem_limit: 768m
  networks: [default, cluster]
  ports: ["127.0.0.1::8080"]
  environment:
    STEWARD_KAFKA_BOOTSTRAP: kafka:19092
    STEWARD_DATABASE_URL: jdbc:postgresql://postgres/steward?user=steward
    SPRING_CONFIG_IMPORT: configtree:/run/database/
    KUBECONFIG: /run/kubernetes/config
    # Four JVMs start at once, which is much quicker without the optimising compiler.
    JDK_JAVA_OPTIONS: -XX:TieredStopAtLevel=1
  volumes:
    - database-password:/run/database:ro
    - kubeconfig:/run/kubernetes:ro
  depends_on:
    kafka: {condition: service_healthy}
    postgres: {condition: service_healthy}
    kubeconfig: {condition: service_completed_successfully}

services:
  provisioner:
    <<: *service
    build: {context: ., args: {SERVICE: provisioner}}

  undertaker:
    <<: *service
    build: {context: ., args: {SERVICE: undertaker}}

  migration-minion:
    <<: *service
    build: {context: ., args: {SERVICE: migration-minion}}

  # It has no business with the cluster, so it gets no kubeconfig.
  controller-updater:
    <<: *service
    build: {context: ., args: {SERVICE: controller-updater}}
    volumes: ["database-password:/run/database:ro"]

  ui:
    <<: *locked-down
    build: {context: ., target: tools}
    restart: on-failure
    command: [ui, --listen=0.0.0.0, --bootstrap=kafka:19092]
    ports: ["127.0.0.1:${STEWARD_UI_PORT:-8090}:8090"]
    depends_on:
      kafka: {condition: service_healthy}
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/8090"]
      interval: 3s
      start_period: 3m

  demo:
    <<: *locked-down
    profiles: [tools]
    build: {context: ., target: tools}
    hostname: demo
    command: [demo, --bootstrap=kafka:19092, --kubeconfig=/run/kubernetes/config, --listen=demo]
    networks: [default, cluster]
    volumes: ["kubeconfig:/run/kubernetes:ro"]
    depends_on:
      provisioner: {condition: service_healthy}
      undertaker: {condition: service_healthy}
      migration-minion: {condition: service_healthy}
      controller-updater: {condition: service_healthy}

  client:
    <<: *locked-down
    profiles: [tools]
    build: {context: ., target: tools}
    command: [status]
    environment:
      STEWARD_KAFKA_BOOTSTRAP: kafka:19092

  kafka:
    image: apache/kafka:4.4.0
    restart: on-failure
    stop_grace_period: 30s
    ports: ["127.0.0.1:${STEWARD_KAFKA_PORT:-9092}:9092"]
    environment:
      CLUSTER_ID: c3Rld2FyZC1jb21wb3NlIQ
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,CONTAINERS://:19092,CONTROLLER://localhost:29092
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:${STEWARD_KAFKA_PORT:-9092},CONTAINERS://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,CONTAINERS:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: CONTAINERS
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:29092
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # A topic made by a sender's first event would expire its records.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 3
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS: 3
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_HEAP_OPTS: -Xmx512m
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/19092"]
      interval: 3s
      start_period: 3m

  postgres:
    image: &postgres postgres:17
    restart: on-failure
    environment:
      POSTGRES_USER: steward
      POSTGRES_PASSWORD_FILE: /run/database/spring.datasource.password
    volumes:
      - postgres:/var/lib/postgresql/data
      - database-password:/run/database:ro
    depends_on:
      database-password: {condition: service_completed_successfully}
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=steward]
      interval: 3s
      start_period: 3m

  k3s:
    image: rancher/k3s:v1.34.3-k3s1
    restart: on-failure
    command:
      - server
      - --tls-san=k3s
      - --https-listen-port=${STEWARD_KUBERNETES_PORT:-6550}
      - --disable=traefik
      # While its API is down, as after each start, no namespace can finish being deleted.
      - --disable=metrics-server
      # That controller is known to stop k3s when the node's address changes, as it may with each `up`.
      - --disable-network-policy
    # The node's name, to which its volumes are tied.
    hostname: k3s
    privileged: true
    tmpfs: [/run, /var/run]
    # Not the default network, so that pods reach neither Kafka nor PostgreSQL.
    networks: [cluster]
    ports: ["127.0.0.1:${STEWARD_KUBERNETES_PORT:-6550}:${STEWARD_KUBERNETES_PORT:-6550}"]
    volumes:
      - k3s:/var/lib/rancher/k3s
      # The kubeconfig, and the password without which the node cannot rejoin.
      - k3s-credentials:/etc/rancher
    healthcheck:
      test: [CMD, kubectl, wait, --for=condition=Ready, nodes, --all, --timeout=2s]
      interval: 5s
      start_period: 5m

  # Makes up PostgreSQL's password at the first start. The image serves only as a shell.
  database-password:
    image: *postgres
    network_mode: none
    working_dir: /run/database
    entrypoint: [sh, -ec]
    command:
      - |
        test -s spring.datasource.password || head -c 24 /dev/urandom | base64 >spring.datasource.password
    volumes: ["database-password:/run/database"]

  # Gives the services k3s's kubeconfig, with the address that k3s has for them.
  kubeconfig:
    image: *postgres
    network_mode: none
    working_dir: /run/kubernetes
    entrypoint: [sh, -ec]
    command:
      - |
        umask 077
        sed 's|//127.0.0.1:|//k3s:|' /source/k3s/k3s.yaml >draft
        chown 10001 draft
        mv draft config
    volumes:
      - k3s-credentials:/source:ro
      - kubeconfig:/run/kubernetes
    depends_on:
      k3s: {condition: service_healthy}

networks:
  cluster:

volumes:
  kafka:
  postgres:
  database-password:
  k3s:
  k3s-credentials:
  kubeconfig:
