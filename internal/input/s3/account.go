package s3

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/credentials/endpointcreds"
	"github.com/aws/aws-sdk-go-v2/credentials/ssocreds"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	service "github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/itemgraph/itemgraph/internal/input/fetch"
)

// An account is who we are to the service, and where it is.
type account struct {
	api      *service.Client
	unsigned bool // no credentials were found
}

func loadAccount(ctx context.Context, web *fetch.Client) (*account, error) {
	// The SDK would pass over half of a pair, and go on to another identity.
	if (os.Getenv("AWS_ACCESS_KEY_ID") == "") != (os.Getenv("AWS_SECRET_ACCESS_KEY") == "") {
		return nil, errors.New("only one of AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY is set")
	}
	settings, err := loadSettings(ctx)
	if err != nil {
		return nil, err
	}
	options := service.NewFromConfig(settings).Options()
	atAWS, err := isAWS(options.BaseEndpoint)
	if err != nil {
		return nil, err
	}
	chosen := identity{settings.Credentials}
	unsigned := !chosen.signsFor(ctx, atAWS)
	options.Credentials = chosen
	if unsigned {
		options.Credentials = nil
	}
	options.HTTPClient = newSender(settings, web)
	options.APIOptions = append(options.APIOptions, signPortably)
	options.Retryer = aws.NopRetryer{}
	options.RetryMaxAttempts = 0
	options.UsePathStyle = options.BaseEndpoint != nil // few other services have a host for each bucket
	// Nor do they all know the SDK's newer checksums, or answer "Expect: 100-continue".
	options.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired
	options.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
	options.ContinueHeaderThresholdBytes = -1
	return &account{api: service.New(options), unsigned: unsigned}, ctx.Err()
}

// s3Hosts are S3's own. Other hosts under amazonaws.com, such as a load balancer's, can be anyone's.
// https://docs.aws.amazon.com/general/latest/gr/s3.html
const s3Hosts = `(?i)(^|\.)s3(-[a-z0-9-]+)?(\.dualstack)?(\.[a-z]{2}(-[a-z]+)+-\d+)?(\.vpce)?\.amazonaws\.com(\.cn)?$`

func isAWS(endpoint *string) (bool, error) {
	if endpoint == nil {
		return true, nil
	}
	address, err := url.Parse(*endpoint)
	if err != nil || address.Host == "" {
		return false, errors.New("the endpoint, as in AWS_ENDPOINT_URL, is not a URL")
	}
	return address.Scheme == "https" && regexp.MustCompile(s3Hosts).MatchString(address.Hostname()), nil
}

// An identity is the source of credentials that the settings lead to.
type identity struct{ source aws.CredentialsProvider }

func (i identity) comesFrom(source aws.CredentialsProvider) bool {
	return aws.IsCredentialsProvider(i.source, source)
}

// signsFor reports whether requests to the endpoint are to be signed.
func (i identity) signsFor(ctx context.Context, atAWS bool) bool {
	switch {
	case !atAWS && i.isMachineRole():
		return false // its token must not go to another service
	case i.comesFrom(&ec2rolecreds.Provider{}):
		// This is the SDK's last resort: no identity was chosen. Public buckets need none.
		_, err := i.source.Retrieve(ctx)
		return err == nil
	}
	return true
}

// isMachineRole reports whether the identity is one that EC2, ECS or EKS hands to every program.
func (i identity) isMachineRole() bool {
	ofPod := i.comesFrom(&stscreds.WebIdentityRoleProvider{}) && os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE") != ""
	return ofPod || i.comesFrom(&ec2rolecreds.Provider{}) || i.comesFrom(&endpointcreds.Provider{})
}

// Retrieve returns the current credentials. An identity that was chosen and cannot be had is an error.
func (i identity) Retrieve(ctx context.Context) (aws.Credentials, error) {
	keys, err := i.source.Retrieve(ctx)
	switch {
	case err == nil || ctx.Err() != nil:
		return keys, err
	case i.comesFrom(&ssocreds.Provider{}):
		return keys, &SetupError{fmt.Errorf("run `aws sso login`: %w", err)}
	}
	return keys, &SetupError{err}
}
