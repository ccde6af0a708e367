package dev.steward.provisioner.application;

import dev.steward.provisioner.model.rules.DeployedApplication;
import dev.steward.runtime.store.ExpiringEntityRepository;
import dev.steward.runtime.work.WorkKey;
import jakarta.persistence.QueryHint;
import java.util.Collection;
import java.util.List;
import org.hibernate.jpa.HibernateHints;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.QueryHints;

public interface ApplicationRepository extends ExpiringEntityRepository<ApplicationEntity> {
    /** Returns the keys of these models' applications. The query must not flush: intake would then lock these rows before the
     * queue's rows, while a commit locks them in the opposite order, and the two would deadlock. */
    @QueryHints(@QueryHint(name = HibernateHints.HINT_FLUSH_MODE, value = "COMMIT"))
    @Query("select new dev.steward.runtime.work.WorkKey(modelUuid, name) from ApplicationEntity where modelUuid in ?1")
    List<WorkKey> findKeysIn(Collection<String> models);

    @Query("select new dev.steward.runtime.work.WorkKey(modelUuid, name) from ApplicationEntity where not finished")
    List<WorkKey> findUnfinished();

    @Query("select new dev.steward.provisioner.model.rules.DeployedApplication(name, hasAgent)"
            + " from ApplicationEntity where modelUuid = ?1 and deployed")
    List<DeployedApplication> findDeployedIn(String model);

    /** Includes those that are not stored as deployed, because a restored database may have forgotten their pods. */
    @Query("select name from ApplicationEntity where modelUuid = ?1 and (suspendedFor is null or suspendedFor <> ?2)")
    List<String> findNamesNotSuspendedFor(String model, String request);
}
