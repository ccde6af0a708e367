package dev.steward.events.spec;

/**
 * Identifies a Kubernetes object within a namespace, whichever version of its API it is written in.
 *
 * @param group the API group, which is empty for Kubernetes' core kinds
 */
public record ObjectRef(String group, String kind, String name) {
    public static ObjectRef of(String apiVersion, String kind, String name) {
        return new ObjectRef(groupOf(apiVersion), kind, name);
    }

    public static String groupOf(String apiVersion) {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    public boolean is(String otherGroup, String otherKind) {
        return group.equals(otherGroup) && kind.equals(otherKind);
    }

    /** Names the object for people, as in {@code Deployment web}. */
    @Override
    public String toString() {
        return kind + " " + name;
    }
}
