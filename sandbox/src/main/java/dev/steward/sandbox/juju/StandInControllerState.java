package dev.steward.sandbox.juju;

import dev.steward.events.value.ControllerUuid;

/** What all connections to one controller share. */
record StandInControllerState(
        ControllerUuid uuid,
        String caCert,
        StandInHostedModels models,
        LoginRateLimiter loginLimit,
        AdvertisedControllerAddresses advertisement) {}
