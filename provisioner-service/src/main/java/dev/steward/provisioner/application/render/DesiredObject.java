package dev.steward.provisioner.application.render;

import dev.steward.events.spec.KubernetesObject;
import org.jspecify.annotations.Nullable;

/**
 * One object that an application should have.
 *
 * @param replicas null unless it is a Deployment or a StatefulSet
 * @param hasRun whether it is a Job that has been started with this content, and so must not be created again
 */
public record DesiredObject(
        KubernetesObject manifest, @Nullable DesiredReplicas replicas, boolean hasRun) {}
