# More scenarios in the format of operations.yaml. Each ends in counts that do not depend on how ties are broken.
parts:
  - &a {kind: Node, metadata: {name: node-a, labels: {topology.kubernetes.io/zone: zone-a, pool: blue}}}
  - &b {kind: Node, metadata: {name: node-b, labels: {topology.kubernetes.io/zone: zone-b, pool: green}}}
  - &c {kind: Node, metadata: {name: node-c, labels: {topology.kubernetes.io/zone: zone-c, pool: green}}}
  - &spare {labels: {topology.kubernetes.io/zone: zone-b}}
  - &own {labelSelector: {matchLabels: {app: web}}}
  - &apart
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{<<: *own, topologyKey: kubernetes.io/hostname}]
  - &unreachable {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}
  - &web {kind: Deployment, metadata: {name: web}}
  - &other {kind: Deployment, metadata: {name: other}}
  - &set {kind: StatefulSet, metadata: {name: web}}
  - &job {kind: Job, metadata: {name: web}}
  - &agent {kind: DaemonSet, metadata: {name: agent}}
  - &budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &guarded {selector: {matchLabels: {app: web}}}
  - &scaler {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}}
  - &target {apiVersion: apps/v1, kind: Deployment, name: web}
  - &proxy {name: proxy, image: example.com/proxy:1, resources: {requests: {cpu: 500m}}}
  - &green {nodeSelector: {pool: green}}

scenarios:
  # Dead nodes
  - name: nothing-is-evicted-when-every-node-is-down
    objects: [*a, *b, {<<: *web, spec: {replicas: 2, pod: {tolerations: [{<<: *unreachable, tolerationSeconds: 10}]}}}]
    steps: [fail node node-a node-b]
    quiet: 16
  - name: small-zone-that-is-mostly-down-stops-evicting
    objects: [*a, *b, {kind: Node, metadata: {<<: *spare, name: b1}}, {kind: Node, metadata: {<<: *spare, name: b2}},
      {kind: Node, metadata: {<<: *spare, name: b3}}, {kind: Node, metadata: {<<: *spare, name: b4}}, {<<: *web, spec: {replicas: 2, pod: *green}}]
    steps: [fail node b1 b2 b3, fail node node-b]
  - name: force-delete-frees-one-statefulset-pod
    objects: [*a, *b, {<<: *set, spec: {replicas: 3, pod: *green}}, *c]
    steps: [fail node node-b, delete pod web-0 --force --grace-period=0]
  - name: recreate-waits-for-a-pod-on-a-dead-node
    objects: [*a, *b, {<<: *web, spec: {replicas: 2, strategy: {type: Recreate}, pod: {cpu: "3"}}}]
    steps: [fail node node-b, set resources deployment/web --requests cpu=1]
  - name: drain-skips-pods-that-have-long-been-terminating
    objects: [*a, *b, {<<: *web, spec: {replicas: 2, pod: {cpu: "3", terminationGracePeriodSeconds: 1}}}]
    steps: [fail node node-b, drain node-b --skip-wait-for-delete-timeout=1]
  - name: job-that-replaces-only-failed-pods-waits-on-a-dead-node
    objects: [*a, *b, {<<: *job, spec: {podReplacementPolicy: Failed, pod: {restartPolicy: Never, <<: *green}}},
      {kind: Job, metadata: {name: eager}, spec: {pod: {restartPolicy: Never, <<: *green}}}, *c]
    steps: [fail node node-b]
    quiet: 16
  - name: unready-pod-on-a-dead-node-uses-up-the-budget
    objects: [*a, *b, {<<: *web, spec: {replicas: 2, pod: {cpu: "3", tolerations: [*unreachable]}}}, *c, {<<: *budget, spec: {<<: *guarded, maxUnavailable: 1}}]
    steps: [fail node node-b, drain node-a]

  # Finalizers and drains
  - name: finalizer-holds-a-statefulset-pod
    objects: [*a, {<<: *set, spec: {replicas: 2}}]
    steps: [&hold "patch pod web-1 -p '{\"metadata\":{\"finalizers\":[\"example.com/backup\"]}}'", delete pod web-1 --force --grace-period=0 --wait=false]
    quiet: 5
  - name: lifting-the-finalizer-lets-it-go
    objects: [*a, {<<: *set, spec: {replicas: 2}}]
    before: [*hold, delete pod web-1 --wait=false]
    steps: ["patch pod web-1 --type json -p '[{\"op\":\"remove\",\"path\":\"/metadata/finalizers\"}]'"]
  - name: drain-evicts-a-crashing-pod-if-the-budget-always-allows
    objects: [*a, {<<: *web, spec: {replicas: 2, pod: {container: {image: example.com/broken:1}}}},
      {<<: *budget, spec: {<<: *guarded, minAvailable: 2, unhealthyPodEvictionPolicy: AlwaysAllow}}]
    steps: [drain node-a]

  # apply
  - name: server-side-apply-conflicts-with-scale
    objects: [*a]
    files: {first.json: [{<<: *web, spec: {replicas: 2}}], change.json: [{<<: *web, spec: {replicas: 3}}]}
    before: [apply --server-side -f first.json, scale deployment/web --replicas 5]
    steps: [apply --server-side -f change.json]
  - name: server-side-apply-drops-only-its-own-fields
    objects: [*a, *b]
    files: {first.json: [{<<: *web, spec: {replicas: 1, strategy: {type: Recreate}, pod: {nodeSelector: {pool: blue}, container: {resources: {}}}}}],
      change.json: [{<<: *web, spec: {replicas: 5, strategy: {type: Recreate}, pod: {container: {resources: {}}}}}]}
    before: [apply --server-side -f first.json, set resources deployment/web --requests cpu=2]
    steps: [apply --server-side -f change.json]
  - name: server-side-apply-takes-over-from-client-side
    objects: [*a, *b, {<<: *web, spec: {replicas: 1, pod: {cpu: "2", <<: *green}}}]
    files: {change.json: [{<<: *web, spec: {replicas: 3, pod: {cpu: "2"}}}]}
    steps: [apply --server-side -f change.json]
  - name: apply-over-create-removes-nothing
    objects: [*a, *b]
    files: {first.json: [{<<: *web, spec: {replicas: 4, pod: {cpu: "2", nodeSelector: {pool: blue}}}}], change.json: [{<<: *web, spec: {pod: {cpu: "2"}}}]}
    before: [create -f first.json]
    steps: [apply -f change.json]
  - name: second-apply-remembers-the-first
    objects: [*a, *b, {<<: *web, spec: {replicas: 1, strategy: {type: Recreate}, pod: {cpu: "2"}}}]
    files: {first.json: [{<<: *web, spec: {replicas: 4, strategy: {type: Recreate}, pod: {cpu: "2", <<: *green}}}],
      change.json: [{<<: *web, spec: {replicas: 5, strategy: {type: Recreate}, pod: {cpu: "2"}}}]}
    steps: [apply -f first.json, apply -f change.json]
    quiet: 6
  - name: apply-keeps-the-restart-annotation
    objects: [*a, &tight {<<: *web, spec: {replicas: 1, pod: {cpu: "2"}}}]
    files: {change.json: [*tight], other.json: [{<<: *other, spec: {replicas: 1, pod: {cpu: "1"}}}]}
    steps: [rollout restart deployment/web, apply -f other.json, apply -f change.json]
    quiet: 5
  - name: replace-drops-what-others-set
    objects: [*a, {<<: *web, spec: {replicas: 1, strategy: {type: Recreate}, pod: {container: {resources: {}}}}}]
    files: {change.json: [{<<: *web, spec: {replicas: 3, strategy: {type: Recreate}, pod: {container: {resources: {}}}}}]}
    steps: [set resources deployment/web --requests cpu=3, replace -f change.json]
    quiet: 6
  - name: statefulset-policy-cannot-change
    objects: [*a, {<<: *set, spec: {replicas: 1}}]
    files: {change.json: [{<<: *set, spec: {replicas: 3, podManagementPolicy: Parallel}}]}
    steps: [apply -f change.json]
    quiet: 4
  - name: apply-goes-on-after-a-refused-object
    objects: [*a, {<<: *job, spec: {completions: 2, pod: {restartPolicy: Never}}}]
    files: {change.json: [{<<: *job, spec: {completions: 3, pod: {restartPolicy: Never}}}, {<<: *other, spec: {replicas: 3, pod: {cpu: 1500m}}}]}
    steps: [apply -f change.json]
    quiet: 5

  # Admission
  - name: restricted-namespace-refuses-replacements
    objects: [*a, {<<: *web, spec: {replicas: 2}}, {<<: *other, spec: {replicas: 1, pod: {
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}},
      container: {securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}}}}]
    steps: [label namespace default pod-security.kubernetes.io/enforce=restricted, delete pods --all]
    quiet: 6
  - name: namespace-selector-conflicts-with-the-pod
    objects: [*a, *b, {<<: *other, spec: {replicas: 0}}, {<<: *web, spec: {replicas: 0, pod: *green}}]
    before: [annotate namespace default scheduler.alpha.kubernetes.io/node-selector=pool=blue, scale deployment/other --replicas 1]
    steps: [scale deployment/web deployment/other --replicas 2]
  - name: runtime-class-adds-overhead-and-a-selector
    objects: [*a, *b, {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata, overhead: {podFixed: {cpu: "1"}}, scheduling: *green},
      {<<: *web, spec: {replicas: 1, pod: {cpu: "1", runtimeClassName: kata}}}]
    steps: [scale deployment/web --replicas 4]
  - name: old-limit-range-default-is-not-carried
    objects: [*a, {apiVersion: v1, kind: LimitRange, metadata: {name: team}, spec: {limits: [{type: Container, defaultRequest: {cpu: "2"}}]}},
      {<<: *web, spec: {replicas: 1, pod: {container: {resources: {}}}}}]
    steps: [delete limitrange team, scale deployment/web --replicas 4]
    quiet: 6
  - name: sidecar-counts-against-quota
    objects: [*a, {apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {requests.cpu: "3"}}}, {<<: *web, spec: {replicas: 1, pod: {cpu: 500m}}}]
    mutations: {web: [{op: add, path: /spec/initContainers, value: [{<<: *proxy, restartPolicy: Always}]}]}
    steps: [scale deployment/web --replicas 6]
  - name: injected-selector-reaches-a-new-statefulset-revision
    objects: [*a, *b, {<<: *set, spec: {replicas: 2, pod: {cpu: "1"}}}]
    mutations: {web: [{op: add, path: /spec/nodeSelector, value: {pool: green}}]}
    steps: [set resources statefulset/web --requests cpu=3]

  # Autoscalers
  - name: autoscaler-maximum-undoes-a-scale
    objects: [*a, {<<: *web, spec: {replicas: 2, pod: {cpu: "1"}}}, {<<: *scaler, spec: {scaleTargetRef: *target, minReplicas: 2, maxReplicas: 3}}]
    steps: [scale deployment/web --replicas 8]
    quiet: 12
  - name: autoscaler-leaves-zero-alone
    objects: [*a, {<<: *web, spec: {replicas: 2}}, {<<: *scaler, spec: {scaleTargetRef: *target, minReplicas: 2, maxReplicas: 3}}]
    steps: [scale deployment/web --replicas 0]

  # Rollouts
  - name: rollout-under-way-goes-on-when-room-appears
    objects: [*a, {<<: *other, spec: {replicas: 1, pod: {cpu: "2"}}}, {<<: *web, spec: {replicas: 2, pod: {cpu: "1"}}}]
    before: [set resources deployment/web --requests cpu=1200m]
    steps: [scale deployment/other --replicas 0]
  - name: hung-rollout-scales-in-proportion
    objects: [*a, {<<: *web, spec: {replicas: 10, strategy: {rollingUpdate: {maxSurge: 3, maxUnavailable: 2}}}}]
    before: [set resources deployment/web --requests cpu=9]
    steps: [scale deployment/web --replicas 15]
  - name: second-undo-returns-to-the-bad-revision
    objects: [*a, {<<: *web, spec: {replicas: 2}}]
    steps: [set resources deployment/web --requests cpu=9, rollout undo deployment/web, rollout undo deployment/web]
    quiet: 5
  - name: undo-to-a-named-revision
    objects: [*a, {<<: *web, spec: {replicas: 3, strategy: {type: Recreate}, pod: {cpu: "3"}}}]
    before: [set resources deployment/web --requests cpu=2, set resources deployment/web --requests cpu=1]
    steps: [rollout undo deployment/web --to-revision=1]
  - name: paused-deployment-refuses-a-restart
    objects: [*a, {<<: *web, spec: {replicas: 1, pod: {cpu: "3"}}}]
    steps: [rollout pause deployment/web, rollout restart deployment/web]
    quiet: 4
  - name: rollout-status-fails-on-a-hung-rollout
    objects: [*a, {<<: *web, spec: {replicas: 1, progressDeadlineSeconds: 5, pod: {cpu: "3"}}}]
    steps: [set env deployment/web LEVEL=debug, rollout status deployment/web --timeout=10s, scale deployment/web --replicas 0]
    quiet: 4
  - name: undo-of-a-daemonset-frees-its-rollout
    objects: [*a, *b, *agent]
    steps: [set resources daemonset/agent --requests cpu=9, rollout undo daemonset/agent]
    quiet: 6
  - name: crashing-statefulset-pod-holds-back-the-next
    objects: [*a, {<<: *set, spec: {replicas: 3, pod: {container: {image: example.com/broken:1}}}}]
    steps: [delete pod web-0]
  - name: resume-starts-the-rollout-that-a-pause-held
    objects: [*a, {<<: *web, spec: {replicas: 4}}]
    steps: [rollout pause deployment/web, set resources deployment/web --requests cpu=9, scale deployment/web --replicas 8, rollout resume deployment/web]
    quiet: 4
  - name: scaling-to-zero-ends-a-partitioned-rollout
    objects: [*a, {<<: *set, spec: {replicas: 2, podManagementPolicy: Parallel, updateStrategy: {rollingUpdate: {partition: 1}}}}]
    before: [set resources statefulset/web --requests cpu=9]
    steps: [scale statefulset/web --replicas 0, scale statefulset/web --replicas 2]
    quiet: 6

  # Other verbs and patches
  - name: new-statefulset-adopts-its-orphans
    objects: [*a, {<<: *set, spec: {replicas: 2, pod: {cpu: 1500m}}}]
    files: {change.json: [{<<: *set, spec: {replicas: 4, podManagementPolicy: Parallel, pod: {cpu: 1500m}}}]}
    steps: [delete statefulset web --cascade=orphan, apply -f change.json]
    quiet: 6
  - name: field-selector-deletes-the-pods-of-one-node
    objects: [*a, *b, {<<: *web, spec: {replicas: 2, pod: {cpu: "3"}}}]
    steps: [cordon node-a node-b, delete pods --field-selector spec.nodeName=node-a]
    quiet: 5
  - name: strategic-patch-replaces-tolerations
    objects: [{<<: *a, spec: {taints: [{key: team, effect: NoSchedule}]}}, {<<: *web, spec: {replicas: 1, pod: {tolerations: [{key: team, operator: Exists}]}}}]
    steps: ["patch deployment web -p '{\"spec\":{\"template\":{\"spec\":{\"tolerations\":[{\"key\":\"spot\",\"operator\":\"Exists\"}]}}}}'"]
    quiet: 6
  - name: merge-patch-replaces-the-containers
    objects: [*a, {<<: *web, spec: {replicas: 3, strategy: {type: Recreate}, pod: {cpu: "3"}}}]
    steps: ["patch deployment web --type merge -p '{\"spec\":{\"template\":{\"spec\":{\"containers\":[{\"name\":\"main\",\"image\":\"example.com/app:2\"}]}}}}'"]
    quiet: 6
  - name: limit-below-the-request-is-refused
    objects: [*a, {<<: *web, spec: {replicas: 1, pod: {cpu: "3"}}}]
    steps: [set resources deployment/web --limits cpu=1]
    quiet: 4
  - name: set-env-to-the-same-value-starts-no-rollout
    objects: [*a, {<<: *web, spec: {replicas: 1, pod: {cpu: "3", container: {env: [{name: LEVEL, value: info}, {name: PORT, value: "80"}]}}}}]
    steps: [set env deployment/web LEVEL=info ABSENT-]
    quiet: 5
  - name: job-parallelism-follows-a-patch
    objects: [*a, {<<: *job, spec: {parallelism: 1, completions: 5, completionMode: Indexed, pod: {cpu: "1", restartPolicy: Never}}}]
    steps: ["patch job web -p '{\"spec\":{\"parallelism\":8}}'"]
    quiet: 6
  - name: evicted-job-pod-counts-against-the-backoff-limit
    objects: [*a, {<<: *job, spec: {backoffLimit: 0, pod: {restartPolicy: Never}}}, *b]
    steps: [drain node-a]
    quiet: 16
  - name: relabelled-pod-is-replaced-and-keeps-its-room
    objects: [*a, {<<: *web, spec: {replicas: 1, pod: {cpu: "3"}}}]
    steps: [label pods -l app=web app=debug --overwrite]
    quiet: 6
