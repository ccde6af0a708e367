package dev.steward.provisioner;

import static java.util.Objects.requireNonNull;

import dev.steward.provisioner.kinds.KindRegistry;
import dev.steward.provisioner.kinds.ObjectKind;
import org.springframework.beans.BeanUtils;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AssignableTypeFilter;
import org.springframework.util.ClassUtils;

/** Finds the subclasses of {@link ObjectKind} on the class path, so that a new one needs neither registration nor Spring. */
public final class KindScanner {
    private KindScanner() {}

    public static KindRegistry scan() {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AssignableTypeFilter(ObjectKind.class));
        return new KindRegistry(scanner.findCandidateComponents(ObjectKind.class.getPackageName()).stream()
                .map(found -> ClassUtils.resolveClassName(
                        requireNonNull(found.getBeanClassName()), ObjectKind.class.getClassLoader()))
                .filter(found -> found != ObjectKind.class)
                .map(found -> BeanUtils.instantiateClass(found, ObjectKind.class))
                .toList());
    }
}
