package dev.steward.provisioner.cluster;

import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleRef;
import io.fabric8.kubernetes.api.model.rbac.Subject;

/** What an application's service account may do. */
record Rights(ModelName namespace, ApplicationName application) {
    private static final String RBAC = "rbac.authorization.k8s.io";

    /** Enough to find its peers. With exec, patch or logs it could reach into their pods. */
    Role role(ObjectMeta metadata) {
        return new RoleBuilder()
                .withMetadata(metadata)
                .withRules(
                        reading("namespaces")
                                .withResourceNames(namespace.value())
                                .build(),
                        reading("pods", "services").build())
                .build();
    }

    RoleBinding binding(ObjectMeta metadata) {
        return new RoleBindingBuilder()
                .withMetadata(metadata)
                .withRoleRef(new RoleRef(RBAC, "Role", application.value()))
                .withSubjects(account())
                .build();
    }

    ClusterRoleBinding trust(ObjectMeta metadata, String clusterRole) {
        return new ClusterRoleBindingBuilder()
                .withMetadata(metadata.edit().withNamespace(null).build())
                .withRoleRef(new RoleRef(RBAC, "ClusterRole", clusterRole))
                .withSubjects(account())
                .build();
    }

    private Subject account() {
        return new Subject(null, "ServiceAccount", application.value(), namespace.value());
    }

    private static PolicyRuleBuilder reading(String... resources) {
        return new PolicyRuleBuilder()
                .withApiGroups("")
                .withResources(resources)
                .withVerbs("get", "list");
    }
}
