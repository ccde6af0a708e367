package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.FieldPath;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The field that stops a kind's pods. The write that turns it off also stores its earlier value in an annotation, so
 * nothing but the object itself is needed to resume it.
 */
public enum SuspensionSwitch {
    /** An autoscaler leaves a workload with no replicas alone, and takes over again once it has some. */
    REPLICAS("0", "1", "spec", "replicas"),
    SUSPEND("true", "false", "spec", "suspend"),
    /** No node has this label. */
    NODE_SELECTOR("true", "", "spec", "template", "spec", "nodeSelector", "steward/suspended");

    /** The annotation that marks an object as suspended, and holds the earlier value of its switch. */
    public static final String MARK = "steward/suspended-from";

    private static final FieldPath MARK_PATH = FieldPath.of("metadata", "annotations", MARK);

    private final String off;
    private final String byDefault;

    @SuppressWarnings("ImmutableEnumChecker") // It is never changed or handed out.
    private final String[] path;

    SuspensionSwitch(String off, String byDefault, String... path) {
        this.off = off;
        this.byDefault = byDefault;
        this.path = path;
    }

    public static boolean isMarked(KubernetesObject live) {
        return live.annotation(MARK).isPresent();
    }

    public FieldPath field() {
        return FieldPath.of(path);
    }

    public boolean isOff(KubernetesObject live) {
        return setting(live).equals(off);
    }

    /** Returns the object with the value that the switch had before the suspension. */
    KubernetesObject asBefore(KubernetesObject live) {
        if (!isMarked(live)) {
            return live;
        }
        KubernetesObject before = live.with(parse(remembered(live)), path);
        String[] parent = Arrays.copyOf(path, path.length - 1);
        return before.at().has(parent) ? before : before.without(parent);
    }

    /** Returns the merge patch that turns the switch off. A value that is already remembered stays. */
    KubernetesObject suspending(KubernetesObject live) {
        return patch(parse(off), remembered(live));
    }

    /** Returns the merge patch that gives the switch the value that it has in this object, and removes the mark. */
    KubernetesObject resumingAs(KubernetesObject running) {
        return patch(parse(setting(running)), null);
    }

    /** Makes an update leave the switch as it is. What the update states for it is remembered instead. */
    public KubernetesObject deferredIn(KubernetesObject update, KubernetesObject live) {
        return update.with(update.at().text(path).orElse(remembered(live)), "metadata", "annotations", MARK)
                .with(parse(setting(live)), path);
    }

    /**
     * Makes an update reset a field that the manifest leaves out, unless someone else has set it. A suspension's patch
     * takes the field from Steward's applies, which then no longer remove it.
     */
    static KubernetesObject resetting(KubernetesObject update, KubernetesObject live, Object unset, String... field) {
        boolean isLeftOver = update.at(field).value() == null
                && live.at().has(field)
                && !unset.equals(live.at(field).value())
                && !isSetByOthers(live, FieldPath.of(field));
        return isLeftOver ? update.with(unset, field) : update;
    }

    /** A Deployment's rollback brings back old annotations, so someone else's mark on a running object says nothing. */
    private String remembered(KubernetesObject live) {
        return live.annotation(MARK)
                .filter(_ -> isOff(live) || !isSetByOthers(live, MARK_PATH))
                .orElse(setting(live));
    }

    private String setting(KubernetesObject object) {
        return object.at().text(path).orElse(byDefault);
    }

    /** Anyone may edit the annotation, so every text has a meaning. */
    private @Nullable Object parse(String setting) {
        return switch (this) {
            case REPLICAS -> Integer.valueOf(setting.matches("[0-9]{1,9}") ? setting : byDefault);
            case SUSPEND -> Boolean.valueOf(setting);
            case NODE_SELECTOR -> setting.equals(off) ? off : null;
        };
    }

    /** A merge patch removes a field that it sets to null. */
    private KubernetesObject patch(@Nullable Object value, @Nullable String mark) {
        return new KubernetesObject(Map.of())
                .with(Collections.singletonMap(path[path.length - 1], value), Arrays.copyOf(path, path.length - 1))
                .with(Collections.singletonMap(MARK, mark), "metadata", "annotations");
    }

    private static boolean isSetByOthers(KubernetesObject live, FieldPath field) {
        return ForeignManagedFieldFinder.editOf(live, field)
                .filter(edit -> edit.field().equals(field))
                .isPresent();
    }
}
