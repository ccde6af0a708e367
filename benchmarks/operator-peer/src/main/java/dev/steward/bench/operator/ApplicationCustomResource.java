package dev.steward.bench.operator;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;

@Group("bench.steward.dev")
@Version("v1")
@Kind("Application")
public class ApplicationCustomResource
        extends CustomResource<ApplicationCustomResource.Spec, ApplicationCustomResource.Status> implements Namespaced {
    private static final long serialVersionUID = 1L;

    public record Spec() {}

    public record Status(long observedGeneration, boolean active) {}
}
