apiVersion: v2
name: steward
description: Juju's lifecycle workers as event-driven services
type: application
version: 0.1.0
appVersion: 0.1.0
# For ValidatingAdmissionPolicy.
kubeVersion: ">=1.30.0-0"
