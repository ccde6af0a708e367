package dev.steward.provisioner.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceMatcher;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

record GuardedClusterWriter(GuardedWriter writer) implements ClusterWriter {
    @Override
    public KubernetesObject create(KubernetesObject desired) {
        return writer.create(desired);
    }

    @Override
    public KubernetesObject create(KubernetesObject desired, ResourceMatcher matcher) {
        return writer.create(desired, matcher);
    }

    @Override
    public KubernetesObject dryRunCreate(KubernetesObject desired) {
        return writer.dryRunCreate(desired);
    }

    @Override
    public KubernetesObject apply(
            KubernetesObject desired,
            KubernetesObject live,
            ResourceMatcher matcher,
            UnaryOperator<KubernetesObject> forUpdate) {
        return writer.apply(desired, live, matcher, forUpdate);
    }

    @Override
    public GuardedWriter.Applied dryRunApply(KubernetesObject body, KubernetesObject live) {
        return writer.dryRunApply(body, live);
    }

    @Override
    public KubernetesObject reclaim(KubernetesObject live, List<ForeignManagedFieldFinder.Addition> fields) {
        return writer.reclaim(live, fields);
    }

    @Override
    public KubernetesObject patch(KubernetesObject live, Map<String, Object> fields) {
        return writer.patch(live, fields);
    }

    @Override
    public KubernetesObject annotate(KubernetesObject live, Map<String, String> annotations) {
        return writer.annotate(live, annotations);
    }

    @Override
    public void delete(KubernetesObject live) {
        writer.delete(live);
    }

    @Override
    public void deleteInForeground(KubernetesObject live) {
        writer.deleteInForeground(live);
    }

    @Override
    public void deletePodOf(KubernetesObject controller, KubernetesObject pod) {
        writer.deletePodOf(controller, pod);
    }

    @Override
    public void patchDependentOf(KubernetesObject controller, KubernetesObject dependent, Map<String, Object> fields) {
        writer.patchDependentOf(controller, dependent, fields);
    }

    @Override
    public void deleteLegacy(KubernetesObject live) {
        writer.deleteLegacy(live);
    }

    @Override
    public KubernetesObject adopt(KubernetesObject namespace, ObjectAdoption adoption) {
        return writer.adopt(namespace, adoption);
    }

    @Override
    public void dryRunAdoption(KubernetesObject namespace, ObjectAdoption adoption, KubernetesObject body) {
        writer.dryRunAdoption(namespace, adoption, body);
    }

    @Override
    public void labelClaimOf(KubernetesObject statefulSet, ObjectAdoption claim) {
        writer.labelClaimOf(statefulSet, claim);
    }

    @Override
    public void deleteTrustIn(KubernetesObject account, KubernetesObject binding) {
        writer.deleteTrustIn(account, binding);
    }
}
