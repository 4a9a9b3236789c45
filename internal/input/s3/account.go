package s3

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/credentials/endpointcreds"
	"github.com/aws/aws-sdk-go-v2/credentials/ssocreds"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	service "github.com/aws/aws-sdk-go-v2/service/s3"
)

// A SetupError says that the AWS settings or credentials cannot be used.
type SetupError struct{ Err error }

func (e *SetupError) Error() string { return "AWS settings: " + e.Err.Error() }

// Final tells the HTTP client not to try again.
func (e *SetupError) Final() {}

// An account is who we are to the service, and where it is.
type account struct {
	options     service.Options
	credentials aws.CredentialsProvider // nil if requests go unsigned
}

func loadAccount(ctx context.Context) (*account, error) {
	// The SDK would pass over half of a pair, and go on to another identity.
	if (os.Getenv("AWS_ACCESS_KEY_ID") == "") != (os.Getenv("AWS_SECRET_ACCESS_KEY") == "") {
		return nil, errors.New("only one of AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY is set")
	}
	settings, err := loadSettings(ctx)
	if err != nil {
		return nil, err
	}
	a := &account{options: service.NewFromConfig(settings).Options(), credentials: settings.Credentials}
	atAWS, err := isAWS(a.options.BaseEndpoint)
	if err != nil {
		return nil, err
	}
	switch {
	case !atAWS && a.isMachineRole():
		a.credentials = nil // its token must not go to another service
	case a.comesFrom(&ec2rolecreds.Provider{}):
		// This is the SDK's last resort: no identity was chosen. Public buckets need none.
		if _, err := a.credentials.Retrieve(ctx); err != nil {
			a.credentials = nil
		}
	}
	return a, ctx.Err()
}

func isAWS(endpoint *string) (bool, error) {
	if endpoint == nil {
		return true, nil
	}
	address, err := url.Parse(*endpoint)
	if err != nil || address.Host == "" {
		return false, errors.New("the endpoint, as in AWS_ENDPOINT_URL, is not a URL")
	}
	return address.Scheme == "https" && strings.HasSuffix(address.Hostname(), ".vpce.amazonaws.com"), nil
}

func (a *account) comesFrom(source aws.CredentialsProvider) bool {
	return aws.IsCredentialsProvider(a.credentials, source)
}

// isMachineRole reports whether the identity is one that EC2, ECS or EKS hands to every program.
func (a *account) isMachineRole() bool {
	ofPod := a.comesFrom(&stscreds.WebIdentityRoleProvider{}) && os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE") != ""
	return ofPod || a.comesFrom(&ec2rolecreds.Provider{}) || a.comesFrom(&endpointcreds.Provider{})
}

// keys returns the current credentials. An identity that was chosen and cannot be had is an error.
func (a *account) keys(ctx context.Context) (aws.Credentials, error) {
	keys, err := a.credentials.Retrieve(ctx)
	switch {
	case err == nil || ctx.Err() != nil:
		return keys, err
	case a.comesFrom(&ssocreds.Provider{}):
		return keys, &SetupError{fmt.Errorf("run `aws sso login`: %w", err)}
	}
	return keys, &SetupError{err}
}

// bucketURL returns where the service offers a bucket of a region.
func (a *account) bucketURL(ctx context.Context, bucket, region string) (url.URL, error) {
	endpoint, err := a.options.EndpointResolverV2.ResolveEndpoint(ctx, service.EndpointParameters{
		Bucket:         &bucket,
		Region:         &region,
		Endpoint:       a.options.BaseEndpoint,
		ForcePathStyle: aws.Bool(a.options.BaseEndpoint != nil), // few other services have a host for each bucket
		UseFIPS:        aws.Bool(a.options.EndpointOptions.UseFIPSEndpoint == aws.FIPSEndpointStateEnabled),
		UseDualStack:   aws.Bool(a.options.EndpointOptions.UseDualStackEndpoint == aws.DualStackEndpointStateEnabled),
	})
	if err != nil {
		return url.URL{}, &SetupError{err}
	}
	return endpoint.URI, nil
}
