package dev.steward.provisioner.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceMatcher;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The writes that the provisioner makes for one owner. {@link GuardedWriter} gives the contract of each method. */
public interface ClusterWriter {
    KubernetesObject create(KubernetesObject desired);

    KubernetesObject create(KubernetesObject desired, ResourceMatcher matcher);

    KubernetesObject dryRunCreate(KubernetesObject desired);

    KubernetesObject apply(
            KubernetesObject desired,
            KubernetesObject live,
            ResourceMatcher matcher,
            UnaryOperator<KubernetesObject> forUpdate);

    GuardedWriter.Applied dryRunApply(KubernetesObject body, KubernetesObject live);

    KubernetesObject reclaim(KubernetesObject live, List<ForeignManagedFieldFinder.Addition> fields);

    KubernetesObject patch(KubernetesObject live, Map<String, Object> fields);

    KubernetesObject annotate(KubernetesObject live, Map<String, String> annotations);

    void delete(KubernetesObject live);

    void deleteInForeground(KubernetesObject live);

    void deletePodOf(KubernetesObject controller, KubernetesObject pod);

    void patchDependentOf(KubernetesObject controller, KubernetesObject dependent, Map<String, Object> fields);

    void deleteLegacy(KubernetesObject live);

    KubernetesObject adopt(KubernetesObject namespace, ObjectAdoption adoption);

    void dryRunAdoption(KubernetesObject namespace, ObjectAdoption adoption, KubernetesObject body);

    void labelClaimOf(KubernetesObject statefulSet, ObjectAdoption claim);

    void deleteTrustIn(KubernetesObject account, KubernetesObject binding);
}
