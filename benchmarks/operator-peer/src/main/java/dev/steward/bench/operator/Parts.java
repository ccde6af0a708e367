package dev.steward.bench.operator;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.dependent.kubernetes.CRUDKubernetesDependentResource;
import io.javaoperatorsdk.operator.processing.dependent.kubernetes.KubernetesDependent;
import java.util.List;

/** The operator's dependent resources. Each is one line of the JSON in the variable {@code BLUEPRINT}. */
public final class Parts {
    private static final String OURS = "app.kubernetes.io/managed-by=peer";
    private static final List<String> BLUEPRINT =
            requireNonNull(System.getenv("BLUEPRINT")).lines().toList();

    private Parts() {}

    abstract static class Part<R extends HasMetadata> extends CRUDKubernetesDependentResource<R, Application> {
        private final int line;

        Part(Class<R> kind, int line) {
            super(kind);
            this.line = line;
        }

        @Override
        protected R desired(Application application, Context<Application> context) {
            String json = BLUEPRINT
                    .get(line)
                    .replace("%MODEL", application.getMetadata().getNamespace())
                    .replace("%NAME", application.getMetadata().getName());
            return context.getClient().getKubernetesSerialization().unmarshal(json, resourceType());
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS))
    public static final class Account extends Part<ServiceAccount> {
        public Account() {
            super(ServiceAccount.class, 0);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS))
    public static final class Rights extends Part<Role> {
        public Rights() {
            super(Role.class, 1);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS))
    public static final class Binding extends Part<RoleBinding> {
        public Binding() {
            super(RoleBinding.class, 2);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS))
    public static final class Config extends Part<Secret> {
        public Config() {
            super(Secret.class, 3);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS + ",line=4"))
    public static final class Headless extends Part<Service> {
        public Headless() {
            super(Service.class, 4);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS + ",line=5"))
    public static final class Front extends Part<Service> {
        public Front() {
            super(Service.class, 5);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS))
    public static final class Workload extends Part<StatefulSet> {
        public Workload() {
            super(StatefulSet.class, 6);
        }
    }
}
