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
public final class OperatorDependentResources {
    private static final String OURS = "app.kubernetes.io/managed-by=peer";
    private static final List<String> BLUEPRINT =
            requireNonNull(System.getenv("BLUEPRINT")).lines().toList();

    private OperatorDependentResources() {}

    abstract static class TemplateResource<R extends HasMetadata>
            extends CRUDKubernetesDependentResource<R, ApplicationCustomResource> {
        private final int line;

        TemplateResource(Class<R> kind, int line) {
            super(kind);
            this.line = line;
        }

        @Override
        protected R desired(ApplicationCustomResource application, Context<ApplicationCustomResource> context) {
            String json = BLUEPRINT
                    .get(line)
                    .replace("%MODEL", application.getMetadata().getNamespace())
                    .replace("%NAME", application.getMetadata().getName());
            return context.getClient().getKubernetesSerialization().unmarshal(json, resourceType());
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS))
    public static final class AccountResource extends TemplateResource<ServiceAccount> {
        public AccountResource() {
            super(ServiceAccount.class, 0);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS))
    public static final class RoleResource extends TemplateResource<Role> {
        public RoleResource() {
            super(Role.class, 1);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS))
    public static final class RoleBindingResource extends TemplateResource<RoleBinding> {
        public RoleBindingResource() {
            super(RoleBinding.class, 2);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS))
    public static final class ConfigSecretResource extends TemplateResource<Secret> {
        public ConfigSecretResource() {
            super(Secret.class, 3);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS + ",line=4"))
    public static final class HeadlessServiceResource extends TemplateResource<Service> {
        public HeadlessServiceResource() {
            super(Service.class, 4);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS + ",line=5"))
    public static final class ServiceResource extends TemplateResource<Service> {
        public ServiceResource() {
            super(Service.class, 5);
        }
    }

    @KubernetesDependent(informer = @Informer(labelSelector = OURS))
    public static final class StatefulSetResource extends TemplateResource<StatefulSet> {
        public StatefulSetResource() {
            super(StatefulSet.class, 6);
        }
    }
}
