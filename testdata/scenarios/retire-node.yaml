apiVersion: schedsim/v1
kind: Scenario
name: Retire worker-c
steps:
  - taint node worker-c retired=true:NoSchedule
expect:
  - pod: shop/web-6
    requeued: true
    outcome: scheduled
    zone: [zone-a, zone-b]
  - pod: shop/train-0
    outcome: pending
