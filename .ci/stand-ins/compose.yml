# The k3s stand-in runs no pods, so it needs no privileges, which an engine inside a container may be unable to give.
services:
  k3s:
    privileged: false
