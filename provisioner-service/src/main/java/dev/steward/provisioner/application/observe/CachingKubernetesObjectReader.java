package dev.steward.provisioner.application.observe;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.ApplicationState.ObjectVersion;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterCache;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads objects for one run of one application. It trusts the cache unless that is behind a resource version which the
 * application has stored. That happens when another replica has made the last write.
 */
public final class CachingKubernetesObjectReader {
    private final ClusterApi cluster;
    private final ClusterCache cache;
    private final Map<ObjectRef, ObjectVersion> versions = new LinkedHashMap<>();
    private final Set<ObjectRef> outdated = new HashSet<>();
    private final Map<ObjectRef, Optional<KubernetesObject>> fromServer = new HashMap<>();
    private boolean fresh;
    private boolean sawUnwatched;

    public CachingKubernetesObjectReader(ClusterApi cluster, ClusterCache cache, List<ObjectVersion> known) {
        this.cluster = cluster;
        this.cache = cache;
        known.forEach(version -> versions.put(version.ref(), version));
    }

    /** Makes the following reads go to the API server, or back to the cache. */
    public void setFresh(boolean next) {
        fresh = next;
    }

    public boolean isFresh() {
        return fresh;
    }

    /** Returns whether the run has read an object of a kind that is not watched, and so has to poll. */
    public boolean sawUnwatched() {
        return sawUnwatched;
    }

    /** Makes the next read of this object go to the API server, because a write has shown the cache to be wrong. */
    public void distrust(ObjectRef object) {
        outdated.add(object);
    }

    public void remember(KubernetesObject object) {
        versions.put(object.ref(), ObjectVersion.of(object));
    }

    /** Forgets the version of a deleted object if a watch will show its removal, so that it is not looked for on the server. */
    public void forgetIfWatched(ObjectRef object) {
        if (cache.watches(object)) {
            versions.remove(object);
        }
    }

    public List<ObjectVersion> versions() {
        return List.copyOf(versions.values());
    }

    /** Ends an observation, and replaces all known versions with those of the objects that it found. */
    void finish(List<KubernetesObject> objects) {
        outdated.clear();
        fromServer.clear();
        versions.clear();
        objects.forEach(this::remember);
        objects.stream().filter(KubernetesObject::isTerminating).forEach(leaving -> forgetIfWatched(leaving.ref()));
    }

    boolean isWatched(ObjectRef object) {
        return cache.watches(object);
    }

    boolean knows(ObjectRef object) {
        return versions.containsKey(object);
    }

    Optional<KubernetesObject> get(ResourceType type, String namespace, String name) {
        ObjectRef ref = type.ref(name);
        // The cache has only a summary of a pod, which is not enough where an operator allows stated pods.
        boolean watched = cache.watches(ref) && !type.kind().equals(ResourceType.POD.kind());
        sawUnwatched |= !watched;
        if (outdated.contains(ref) || fresh || !watched) {
            return getFromServer(type, namespace, name);
        }
        Optional<KubernetesObject> cached = cache.get(namespace, ref);
        ObjectVersion known = versions.get(ref);
        boolean isTrusted = cached.map(object -> object.apiVersion().equals(type.apiVersion())
                        && (known == null || Long.parseLong(object.resourceVersion()) >= known.resourceVersion()))
                .orElse(known == null);
        return isTrusted ? cached : getFromServer(type, namespace, name);
    }

    /** Reads an object that may be anyone's. One that is not cached is looked for on the server. */
    Optional<KubernetesObject> getAnyones(ResourceType type, String namespace, String name) {
        return cache.get(namespace, type.ref(name)).filter(_ -> !fresh).or(() -> cluster.get(type, namespace, name));
    }

    Optional<KubernetesObject> getCached(ResourceType type, String namespace, String name) {
        return cache.get(namespace, type.ref(name));
    }

    public ClusterApi cluster() {
        return cluster;
    }

    private Optional<KubernetesObject> getFromServer(ResourceType type, String namespace, String name) {
        return fromServer.computeIfAbsent(type.ref(name), _ -> cluster.get(type, namespace, name));
    }
}
