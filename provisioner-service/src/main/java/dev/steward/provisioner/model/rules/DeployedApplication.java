package dev.steward.provisioner.model.rules;

/**
 * An application that has objects in the model.
 *
 * @param hasAgent it has units, and so a password with which it logs in to the model's controller
 */
public record DeployedApplication(String name, boolean hasAgent) {}
