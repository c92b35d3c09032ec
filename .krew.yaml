# A template: .github/package.sh fills it in, and the result is a release's schedsim.yaml.
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: schedsim
spec:
  version: "@TAG@"
  homepage: "@REPOSITORY_URL@"
  shortDescription: Explain pending pods and simulate changes
  description: |
    Runs a model of kube-scheduler on your cluster, or on a snapshot of it. It
    says why a pod is pending, and what a drain, a taint, a rollout or a new
    node would do before you make the change. It never writes to a cluster.
  caveats: |
    To set up completion, see: kubectl schedsim completion --help
  platforms:
    - selector:
        matchLabels: {os: linux, arch: amd64}
      uri: "@REPOSITORY_URL@/releases/download/@TAG@/kubectl-schedsim-@TAG@-linux-amd64.tar.gz"
      sha256: "@SHA256:linux-amd64@"
      bin: kubectl-schedsim
    - selector:
        matchLabels: {os: linux, arch: arm64}
      uri: "@REPOSITORY_URL@/releases/download/@TAG@/kubectl-schedsim-@TAG@-linux-arm64.tar.gz"
      sha256: "@SHA256:linux-arm64@"
      bin: kubectl-schedsim
    - selector:
        matchLabels: {os: darwin, arch: amd64}
      uri: "@REPOSITORY_URL@/releases/download/@TAG@/kubectl-schedsim-@TAG@-darwin-amd64.tar.gz"
      sha256: "@SHA256:darwin-amd64@"
      bin: kubectl-schedsim
    - selector:
        matchLabels: {os: darwin, arch: arm64}
      uri: "@REPOSITORY_URL@/releases/download/@TAG@/kubectl-schedsim-@TAG@-darwin-arm64.tar.gz"
      sha256: "@SHA256:darwin-arm64@"
      bin: kubectl-schedsim
    - selector:
        matchLabels: {os: windows, arch: amd64}
      uri: "@REPOSITORY_URL@/releases/download/@TAG@/kubectl-schedsim-@TAG@-windows-amd64.zip"
      sha256: "@SHA256:windows-amd64@"
      bin: kubectl-schedsim.exe
