package dev.steward.provisioner.model.rules;

import org.jspecify.annotations.Nullable;

/**
 * An application that has objects in the model.
 *
 * @param hasAgent it has units, and so a password with which it logs in to the model's controller
 * @param suspendedFor the {@linkplain RequestedRunState#id request} for which its pods have gone, if they have
 */
public record DeployedApplication(
        String name, boolean hasAgent, @Nullable String suspendedFor) {}
