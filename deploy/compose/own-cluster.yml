# Runs Steward against your own cluster instead of k3s. See docs/compose.md.

# Another name means other volumes, so the events that were meant for k3s are never played against your cluster.
name: steward-own-cluster

services:
  k3s:
    profiles: [unused]

  kubeconfig:
    command:
      - |
        fail() { echo "$$1" >&2; exit 1; }
        servers() { grep '^ *server:' "$$1"; }
        [ "$$(servers /source | grep -c .)" = 1 ] ||
          fail 'STEWARD_KUBECONFIG must hold one cluster. Make it with: kubectl config view --minify --flatten'
        [ ! -e config ] || [ "$$(servers config)" = "$$(servers /source)" ] ||
          fail 'The stored events were meant for another cluster. Go back to it, or delete them with: down --volumes'
        umask 077
        cat /source >draft
        chown 10001 draft
        mv draft config
    volumes:
      - type: bind
        source: ${STEWARD_KUBECONFIG:?names the kubeconfig of your cluster}
        target: /source
        read_only: true
    depends_on: !reset {}
