package dev.steward.provisioner.application.rules;

import dev.steward.events.check.Copy;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the provisioner stores about an application. The names of these components are the stored format.
 *
 * @param report the last one. It says what was seen, and decides nothing.
 * @param versions the objects as they were last written or seen. A cache that is behind these is not believed.
 */
public record ApplicationState(
        ApplicationProgress progress, @Nullable ApplicationStatus report, List<ObjectVersion> versions) {
    public static final ApplicationState NONE = new ApplicationState(ApplicationProgress.NONE, null, List.of());

    public record ObjectVersion(String apiVersion, String kind, String name, long resourceVersion) {
        public static ObjectVersion of(KubernetesObject object) {
            return new ObjectVersion(
                    object.apiVersion(), object.kind(), object.name(), Long.parseLong(object.resourceVersion()));
        }

        public ObjectRef ref() {
            return ObjectRef.of(apiVersion, kind, name);
        }
    }

    public ApplicationState {
        versions = Copy.list(versions);
    }

    public ApplicationState with(ApplicationProgress next) {
        return new ApplicationState(next, report, versions);
    }
}
