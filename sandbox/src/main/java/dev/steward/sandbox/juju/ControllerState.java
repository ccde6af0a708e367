package dev.steward.sandbox.juju;

import dev.steward.events.value.ControllerUuid;

/** What all connections to one controller share. */
record ControllerState(
        ControllerUuid uuid, String caCert, Models models, LoginLimit loginLimit, Advertisement advertisement) {}
