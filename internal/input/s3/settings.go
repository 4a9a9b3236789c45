package s3

import (
	"cmp"
	"context"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/ssocreds"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/sso"
	"github.com/aws/aws-sdk-go-v2/service/ssooidc"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go/logging"
)

const defaultRegion = "us-east-1"

type loadOption = func(*config.LoadOptions) error

// loadSettings reads the variables and files that AWS's own tools read.
func loadSettings(ctx context.Context) (aws.Config, error) {
	options := []loadOption{
		config.WithDefaultRegion(defaultRegion),
		config.WithCredentialsCacheOptions(func(o *aws.CredentialsCacheOptions) { o.ExpiryWindow = time.Minute }),
		config.WithLogger(logging.Nop{}),
	}
	settings, err := config.LoadDefaultConfig(ctx, options...)
	if err != nil || settings.BaseEndpoint == nil {
		return settings, err
	}
	return config.LoadDefaultConfig(ctx, append(options, identityAt(settings.BaseEndpoint)...)...)
}

// identityAt sends the requests for roles and SSO to the endpoint of all services, unless they have their own.
// The SDK makes their clients before it reads that setting, so they would go to AWS.
func identityAt(endpoint *string) []loadOption {
	moveSTS := func(client *sts.Client) *sts.Client {
		return sts.New(client.Options(), func(o *sts.Options) { o.BaseEndpoint = cmp.Or(o.BaseEndpoint, endpoint) })
	}
	// The SDK also calls these functions on options that have no client yet.
	return []loadOption{
		config.WithAssumeRoleCredentialOptions(func(o *stscreds.AssumeRoleOptions) {
			if client, ok := o.Client.(*sts.Client); ok {
				o.Client = moveSTS(client)
			}
		}),
		config.WithWebIdentityRoleCredentialOptions(func(o *stscreds.WebIdentityRoleOptions) {
			if client, ok := o.Client.(*sts.Client); ok {
				o.Client = moveSTS(client)
			}
		}),
		config.WithSSOProviderOptions(func(o *ssocreds.Options) {
			if client, ok := o.Client.(*sso.Client); ok {
				options := client.Options()
				options.BaseEndpoint = cmp.Or(options.BaseEndpoint, endpoint)
				o.Client = sso.New(options)
			}
		}),
		config.WithSSOTokenProviderOptions(func(o *ssocreds.SSOTokenProviderOptions) {
			if client, ok := o.Client.(*ssooidc.Client); ok {
				options := client.Options()
				options.BaseEndpoint = cmp.Or(options.BaseEndpoint, endpoint)
				o.Client = ssooidc.New(options)
			}
		}),
	}
}
