package plane

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"sigs.k8s.io/yaml"
)

// registerUsageWebhook installs Crossplane's own configuration, with an address in place of its Service.
func (p *Plane) registerUsageWebhook(ctx context.Context, address string) error {
	manifest, manifestErr := os.ReadFile(filepath.Join(p.Bin, "crds", "usage.yaml"))
	ca, caErr := os.ReadFile(filepath.Join(p.Dir, "ca.crt"))
	config := &admissionv1.ValidatingWebhookConfiguration{}
	if err := errors.Join(manifestErr, caErr, yaml.UnmarshalStrict(manifest, config)); err != nil {
		return err
	}
	for i := range config.Webhooks {
		to := &config.Webhooks[i].ClientConfig
		*to = admissionv1.WebhookClientConfig{URL: new("https://" + address + *to.Service.Path), CABundle: ca}
	}
	return p.Client.Create(ctx, config)
}
