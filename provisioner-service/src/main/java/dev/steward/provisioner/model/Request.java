package dev.steward.provisioner.model;

import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;

/** All that is wanted of one application. */
public record Request(ModelUuid modelUuid, ApplicationName name, Model model, Application application) {}
