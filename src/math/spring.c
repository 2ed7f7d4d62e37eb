#include "math/spring.h"

static const float LN_2 = 0.69314718f;
static const float SHORTEST_HALF_LIFE = 1e-5f;

float decay(float half_life, float dt)
{
    return exponential(-LN_2 * dt / maximum(half_life, SHORTEST_HALF_LIFE));
}

SpringStep spring_step(float half_life, float dt)
{
    const float rate = 2 * LN_2 / maximum(half_life, SHORTEST_HALF_LIFE);
    return (SpringStep){rate, dt, exponential(-rate * dt)};
}

static void settle(float *value, float *velocity, float target, SpringStep step)
{
    const float error = *value - target;
    const float drift = (*velocity + step.rate * error) * step.dt;
    *value = target + (error + drift) * step.fade;
    *velocity = (*velocity - step.rate * drift) * step.fade;
}

void spring_update(Spring *spring, float target, SpringStep step)
{
    settle(&spring->value, &spring->velocity, target, step);
}

void spring3_update(Spring3 *spring, Vec3 target, SpringStep step)
{
    settle(&spring->value.x, &spring->velocity.x, target.x, step);
    settle(&spring->value.y, &spring->velocity.y, target.y, step);
    settle(&spring->value.z, &spring->velocity.z, target.z, step);
}
